// The script of the author's index: it filters the entries and zooms the drawings. It imports nothing.

const all = <Found extends Element = HTMLElement>(selector: string, within: ParentNode = document): Found[] => [
  ...within.querySelectorAll<Found>(selector),
];
const [filter, onlyOwn] = all<HTMLInputElement>("#filter").concat(all("#only-own")) as [
  HTMLInputElement,
  HTMLInputElement,
];

function applyFilter(): void {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const section of all("section:has(.entry)")) {
    const entries = all(".entry", section);
    for (const entry of entries) {
      const text = entry.textContent.toLowerCase();
      entry.hidden = (onlyOwn.checked && entry.matches(".library")) || !words.every((word) => text.includes(word));
    }
    for (const notice of all(".nothing", section)) notice.hidden = entries.some(({ hidden }) => !hidden);
  }
}

for (const input of [filter, onlyOwn]) input.addEventListener("input", applyFilter);
applyFilter();

// A link must not lead to something that is filtered out.
for (const link of all("main a")) {
  link.addEventListener("click", () => {
    if (!document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.hidden) return;
    filter.value = "";
    onlyOwn.checked = false;
    applyFilter();
  });
}

/** Below this, the names of rooms cannot be read. */
const LEGIBLE = 0.75;

for (const drawing of all<SVGSVGElement>(".frame > svg")) {
  const frame = drawing.parentElement as HTMLElement;
  const { width, height } = drawing.viewBox.baseVal;
  const fitting = (): number =>
    Math.min(1, frame.clientWidth / width, (Number.parseFloat(getComputedStyle(frame).maxHeight) - 1) / height);
  let scale = 1;
  const zoom = (to: number): void => {
    const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    scale = Math.min(2, Math.max(fitting() / 2, to));
    drawing.style.width = `${Math.floor(width * scale)}px`;
    frame.scrollTo(x * frame.scrollWidth - frame.clientWidth / 2, y * frame.scrollHeight - frame.clientHeight / 2);
  };
  for (const button of all("[data-zoom]", frame.parentElement as HTMLElement)) {
    button.addEventListener("click", () => zoom(scale * Number(button.dataset.zoom) || fitting()));
  }
  zoom(Math.max(LEGIBLE, fitting()));
  for (const start of all(".start, .step", drawing).slice(0, 1)) {
    const [box, view] = [start.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollBy(box.x - view.x - (view.width - box.width) / 2, box.y - view.y - (view.height - box.height) / 2);
  }
}

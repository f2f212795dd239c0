// Each sort of puzzle is given a metal to name its things by, and declares them with `add`, which gives the handle.
// It returns its rules, the thing that is marked Solved, and its solution as steps of a room and commands.

const solving = (goal, deed) => `tx.set(${goal}(), Solved());\n    award(1, "${deed}");`;

function keyInChest({ metal, add, near, far, deed }) {
  const key = add(undefined, "thing", `${metal} key`);
  add(near, "container", `${metal} chest`, `openable: true, fixed: true, contains: [${key}]`);
  const goal = add(far, "container", `${metal} safe`, `locked: true, fixed: true, key: ${key}`);
  return {
    goal,
    rules: [
      `@after({ thing: ${goal} }) "open: the ${metal} safe scores"() {
    ${solving(goal, deed)}
    return next();
  }`,
    ],
    steps: [
      [near, `open ${metal} chest`, `take ${metal} key`],
      [far, `unlock ${metal} safe with ${metal} key`, `open ${metal} safe`, `drop ${metal} key`],
    ],
  };
}

function leversInOrder({ metal, add, near, deed, dice }) {
  const names = dice.shuffle(["red", "green", "blue"]).map((colour) => `${colour} ${metal} lever`);
  const [first, second, goal] = names.map((name) => add(near, "thing", name, "fixed: true"));
  return {
    goal,
    rules: [
      `@given({ thing: [${first}, ${second}, ${goal}] }) "pull: a ${metal} lever out of order"() {
    for (const lever of [${first}, ${second}]) tx.remove(lever(), Pulled);
    say("The levers spring back.");
  }`,
      ...[
        [first, "", "first"],
        [second, `, when: () => ${first}().has(Pulled)`, "second"],
      ].map(
        ([lever, when, nth]) => `@given({ thing: ${lever}${when} }) "pull: the ${nth} ${metal} lever"() {
    tx.set(${lever}(), Pulled());
    say("It stays down.");
  }`,
      ),
      `@given({ thing: ${goal}, when: () => ${second}().has(Pulled) }) "pull: the last ${metal} lever"() {
    ${solving(goal, deed)}
    say("Something heavy moves under the street.");
  }`,
    ],
    steps: [[near, ...[1, 0, 1, 2].map((at) => `pull ${names[at]}`)]],
  };
}

function oneOnAnother({ metal, add, near, far, deed }) {
  const tool = add(near, "thing", `${metal} crank`);
  const goal = add(far, "thing", `${metal} winch`, "fixed: true");
  return {
    goal,
    rules: [
      `@instead({ thing: ${tool}, other: a(${goal}, non(Solved)) }) "use: the ${metal} crank on its winch"() {
    ${solving(goal, deed)}
    say("The winch takes up its chain.");
  }`,
    ],
    steps: [
      [near, `take ${metal} crank`],
      [far, `use ${metal} crank on ${metal} winch`, `drop ${metal} crank`],
    ],
  };
}

/** Drinking the flask makes the game unwinnable. */
function wastable({ metal, add, near, far, deed }) {
  const flask = add(near, "thing", `${metal} flask`);
  const goal = add(far, "container", `${metal} basin`, "fixed: true");
  return {
    goal,
    rules: [
      `@instead({ thing: ${flask} }) "drink: the ${metal} flask is wasted"() {
    banish(${flask}());
    say("You drain it, and throw it away.");
  }`,
      `@after({ thing: ${flask}, other: ${goal} }) "insert: the ${metal} flask fills its basin"() {
    ${solving(goal, deed)}
    return next();
  }`,
    ],
    steps: [
      [near, `take ${metal} flask`],
      [far, `put ${metal} flask in ${metal} basin`],
    ],
  };
}

export const SORTS = [keyInChest, leversInOrder, oneOnAnother, wastable];

// A rope lets the player one room down a shaft and no further, and a lamp must be plugged in.
import { Attachments, attachedTo, Electric, Plug, Rope, Socket, socket, Tiable } from "rulewright/lib/attachments";
import { container, device, room, ruleset, Standard, thing } from "rulewright/lib/standard";

const winch = thing("winch", "winch", { fixed: true, with: [Tiable()] });

@ruleset({
  requires: [Standard, Attachments],
  story: { title: "Tied Bucket" },
  world: [
    room("pithead", "Pithead", {
      exits: { down: "ledge" },
      contains: [
        winch,
        thing("rope", "rope", { with: [Rope({ length: 1 }), attachedTo(winch)] }),
        container("bucket", "bucket", { with: [Tiable()] }),
        socket("outlet", "outlet"),
        thing("lead", "extension lead", { with: [Plug({}), Socket({ holes: 2 })] }),
        device("lamp", "work lamp", { lamp: true, with: [Plug({}), Electric()] }),
      ],
    }),
    room("ledge", "Ledge", { exits: { down: "sump" } }),
    room("sump", "Sump"),
  ],
})
export default class TiedBucket {}

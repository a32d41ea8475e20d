// Plays a scene in Node: node.mjs SCENE PORT

import { play } from "./scenes.mjs";

await play(process.argv[2], Number(process.argv[3]));

import { Game } from "./game.js";
import { Menu } from "./menus/menu.js";
import { seats } from "./menus/seats.js";

const game = new Game((refusal, hello) => menu.open(refusal, hello));
const menu = new Menu((hello) => game.enter(hello));

if (seats.current) game.enter(seats.current);
else menu.open();

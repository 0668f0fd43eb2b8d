// A keyboard on the screen. A phone's own cannot hold a key down, and lacks Esc and F1.

import { make, part } from "./dom.ts";
import { holdWhileTouched } from "./joystick.ts";
import type { Send } from "./protocol.ts";

const ROWS: [plain: string, shifted: string][] = [
  ["Escape F1 F3 F5 F7 Tab Backspace", "Escape F2 F4 F6 F8 F9 F10"],
  ["1 2 3 4 5 6 7 8 9 0", "! \" # $ % & ' ( ) ="],
  ["q w e r t y u i o p", "Q W E R T Y U I O P"],
  ["a s d f g h j k l :", "A S D F G H J K L ;"],
  ["z x c v b n m , . /", "Z X C V B N M < > ?"],
  ["Shift - Space + Enter", "Shift @ Space * Enter"],
];
const LABELS: Record<string, string> = { Escape: "Esc", Backspace: "Del" };

export function showTouchKeyboard(send: Send, isShifted = false): void {
  const keyFor = (name: string): HTMLElement => {
    const key = make("div", name.length > 3 ? "key wide" : "key", LABELS[name] ?? name);
    if (name === "Shift") key.onclick = (): void => showTouchKeyboard(send, !isShifted);
    else holdWhileTouched(key, send, () => [name === "Space" ? " " : name]);
    return key;
  };
  const rows = ROWS.map(([plain, shifted]) => (isShifted ? shifted : plain).split(" ").map(keyFor));
  send({ releaseAll: {} });
  part("keys").replaceChildren(...rows.map((keys) => make("div", "row", ...keys)));
}

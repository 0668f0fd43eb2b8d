// A gamepad, and the joystick on a touch screen. Both press the keys that work the machine's.

import { part } from "./dom.ts";
import { keystroke } from "./keyboard.ts";
import type { Send } from "./protocol.ts";

const DEAD_ZONE = 0.35;
/** By their numbers in the standard layout. */
const GAMEPAD_BUTTONS: [number, string][] = [
  [0, " "],
  [1, " "],
  [9, "Enter"],
  [12, "ArrowUp"],
  [13, "ArrowDown"],
  [14, "ArrowLeft"],
  [15, "ArrowRight"],
];

/** Gives a function that takes all the keys that are now down. */
export function holder(send: Send): (keys: string[]) => void {
  let held = new Set<string>();
  return (keys) => {
    const now = new Set(keys);
    for (const key of held) if (!now.has(key)) send({ release: key });
    for (const key of now) if (!held.has(key)) send({ press: keystroke(key) });
    held = now;
  };
}

function arrows(x: number, y: number): string[] {
  const across = x < 0 ? "ArrowLeft" : "ArrowRight";
  const down = y < 0 ? "ArrowUp" : "ArrowDown";
  return [...(Math.abs(x) > DEAD_ZONE ? [across] : []), ...(Math.abs(y) > DEAD_ZONE ? [down] : [])];
}

function keysOf({ axes: [x = 0, y = 0], buttons }: Gamepad): string[] {
  const pressed = GAMEPAD_BUTTONS.filter(([number]) => buttons[number]?.pressed);
  return [...arrows(x, y), ...pressed.map(([, key]) => key)];
}

export function listenToGamepads(send: Send): void {
  const hold = holder(send);
  const poll = (): void => {
    hold(navigator.getGamepads().flatMap((pad) => (pad ? keysOf(pad) : [])));
    requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll, { once: true });
}

/** `keysAt` gets a touch's place, from -1 to 1 each way. */
export function holdWhileTouched(
  element: HTMLElement,
  send: Send,
  keysAt: (x: number, y: number) => string[],
): void {
  const hold = holder(send);
  const follow = ({ clientX, clientY, pointerId }: PointerEvent): void => {
    if (!element.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    const keys = keysAt(((clientX - left) / width) * 2 - 1, ((clientY - top) / height) * 2 - 1);
    element.dataset.held = keys.join(" ");
    hold(keys);
  };
  element.onpointerdown = (event): void => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    follow(event);
  };
  element.onpointermove = follow;
  element.onlostpointercapture = (): void => {
    delete element.dataset.held;
    hold([]);
  };
  element.oncontextmenu = (event): void => event.preventDefault();
}

export function listenToTouchJoystick(send: Send): void {
  holdWhileTouched(part("stick"), send, arrows);
  holdWhileTouched(part("fire"), send, () => [" "]);
}

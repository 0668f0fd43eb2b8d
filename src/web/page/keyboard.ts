// The real keyboard.

import type { Keystroke, Send } from "./protocol.ts";

/** The browser keeps these, so that the reader can always leave the picture. */
const BROWSER_KEYS = new Set(["Tab", "F11", "F12"]);
const BROWSER_CHORDS = new Set(["KeyL", "KeyR", "KeyV", "Enter", "Equal", "Minus", "Digit0"]);

/** Of a key that is on no keyboard. */
export function keystroke(key: string): Keystroke {
  return { code: key, key, isShifted: false, isChord: false };
}

export function listenToKeys(element: HTMLElement, send: Send, isRunning: () => boolean): void {
  element.onkeydown = (event): void => {
    const { code, key, ctrlKey, altKey, metaKey, shiftKey } = event;
    const isCopy = ctrlKey && code === "KeyC" && !getSelection()?.isCollapsed;
    const isBrowsers =
      metaKey || isCopy || BROWSER_KEYS.has(key) || (ctrlKey && BROWSER_CHORDS.has(code));
    if (isBrowsers || !isRunning()) return;
    event.preventDefault();
    const isChord = (ctrlKey || altKey) && !event.getModifierState("AltGraph");
    send({ press: { code, key: key.toWellFormed(), isShifted: shiftKey, isChord } });
  };
  element.onkeyup = ({ code }): void => send({ release: code });
  element.addEventListener("focusout", () => send({ releaseAll: {} }));
}

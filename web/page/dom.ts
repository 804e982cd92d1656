/** Small helpers over the DOM. Strings always become text nodes, never markup. */

export type Child = Node | string;

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function span(className: string, ...children: Child[]): HTMLSpanElement {
  return element("span", { className }, ...children);
}

export function icon(path: string, className = "icon"): SVGSVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", className);
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** The element that `index.html` must hold for `selector`. */
export function find<T extends Element>(selector: string, type: new () => T, root: ParentNode = document): T {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

export const findElement = (selector: string, root?: ParentNode): HTMLElement => find(selector, HTMLElement, root);
export const findButton = (selector: string, root?: ParentNode): HTMLButtonElement =>
  find(selector, HTMLButtonElement, root);
export const findSelect = (selector: string): HTMLSelectElement => find(selector, HTMLSelectElement);

/** The value of the chosen radio button inside `group`. */
export function chosen(group: HTMLElement): string {
  return find(":checked", HTMLInputElement, group).value;
}

export function offerNumbers(select: HTMLSelectElement, least: number, most: number, selected: number): void {
  for (let number = least; number <= most; number++) select.add(new Option(String(number)));
  select.value = String(selected);
}

/** Fills a `<dl>` with labelled figures. */
export function showFigures(list: HTMLElement, figures: [label: string, value: Child, note?: string][]): void {
  list.replaceChildren(
    ...figures.map(([label, value, note]) =>
      element(
        "div",
        {},
        element("dt", {}, label),
        element("dd", {}, value, ...(note ? [element("small", {}, note)] : [])),
      ),
    ),
  );
}

/** Sets the text only if it is new, so that a screen reader does not hear it twice and a selection in it stays. */
export function say(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Unlike `disabled`, this leaves the focus where it is. The frame swallows the clicks. */
export function enable(button: HTMLButtonElement, isEnabled: boolean): void {
  button.ariaDisabled = isEnabled ? null : "true";
}

/** Hides `target`. If it had the focus, `heir` takes it, or the keyboard would start again from the top. */
export function hideIf(isHidden: boolean, target: HTMLElement, heir: HTMLElement): void {
  if (isHidden && target.contains(document.activeElement)) heir.focus({ preventScroll: true });
  target.hidden = isHidden;
}

/** Makes `link` save `content` as a file. */
export function offerDownload(link: HTMLAnchorElement, name: string, content: BlobPart): void {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
}

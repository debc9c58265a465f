// Elements are built from properties and text nodes, so no user's text is ever read as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {new () => Kind} [_kind] tells the type checker what to expect
 */
export function byId(id, _kind) {
  return /** @type {Kind} */ (document.getElementById(id));
}

/** @param {string} name of a symbol in icons.svg */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.ariaHidden = "true";
  picture
    .appendChild(document.createElementNS(space, "use"))
    .setAttribute("href", `icons.svg#${name}`);
  return picture;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} [symbol] shown in place of the label
 */
export function button(label, onclick, symbol) {
  const named = symbol ? { title: label, ariaLabel: label, className: "icon" } : {};
  return element("button", { type: "button", onclick, ...named }, symbol ? icon(symbol) : label);
}

/**
 * Makes these the children. Those that stay are not touched, so they keep the focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Leaves an unchanged text alone, so that it can be selected and is not read out again.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Keeps the choice if it is still on offer.
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options values and labels
 */
export function setOptions(select, options) {
  const listed = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(listed) === JSON.stringify(options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => element("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

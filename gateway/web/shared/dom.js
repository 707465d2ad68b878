// Elements are made here and nowhere else. A string becomes a text node, so nobody's words are ever markup.

/** @returns {any} */
export const byId = (id) => document.getElementById(id);

/** `h("button.quiet", {onclick}, "Text")`. Children may be nested in arrays, and empty ones are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  const properties = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") for (const [key, part] of Object.entries(value)) element.style.setProperty(key, part);
    else if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodesOf(content));
  return element;
}

/** Make an element's children look like these, keeping those that it has, so that a refresh loses no click or focus. */
export function fill(parent, ...content) {
  const wanted = nodesOf(content);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (old) mend(old, node);
    else parent.append(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function mend(old, node) {
  if (old.nodeName !== node.nodeName) return old.replaceWith(node);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = node.onclick;
  fill(old, ...node.childNodes);
}

function nodesOf(content) {
  const shown = content.flat(Infinity).filter((child) => child || child === 0);
  return shown.map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}

export const isTyping = (event) => event.target.matches("input:not([type=range]), select, textarea");

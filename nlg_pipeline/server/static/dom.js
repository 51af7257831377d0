// Everything on the page is built here, from text nodes: no string is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);

/** `element("td.key", {title: "x", onclick: f}, "text", child)`. False and null are left out. */
export function element(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part === null || part === undefined || part === false) continue;
    if (part.constructor === Object) Object.assign(node, part);
    else node.append(part);
  }
  return node;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

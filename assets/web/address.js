// Where share links and challenges lead.

/** The page's own address, unless index.html sets another: on itch.io, the page's changes with each upload. */
export function linkAddress() {
  const setting = document.querySelector('meta[name="squall-address"]')?.getAttribute("content")?.trim() ?? "";
  return /^https?:\/\/[^#]+/i.exec(setting)?.[0] ?? location.origin + location.pathname;
}

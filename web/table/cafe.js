// The café's name and logo, at the head of the table screen.

const name = /** @type {HTMLElement} */ (document.getElementById("cafe"));
const logo = /** @type {HTMLImageElement} */ (document.getElementById("logo"));
logo.onload = logo.onerror = () => (logo.hidden = !logo.naturalWidth);

/** @param {View} view */
export function showCafe(view) {
  name.textContent = view.public.settings.cafe_name;
  // The box reopens when its logo is changed.
  const address = `/logo.png?${view.boot}`;
  if (logo.getAttribute("src") !== address) logo.src = address;
}

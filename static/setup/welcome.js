// The browser knows where the organiser is, and the server doesn't.
const menu = document.querySelector("select[data-from-browser]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// After Back, the menu may hold the organiser's own choice.
if (menu?.selectedOptions[0].defaultSelected && [...menu.options].some(({ value }) => value === zone)) {
  menu.value = zone;
}

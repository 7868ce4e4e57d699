// The snippet follows each choice at once, so that what is copied is what the menus show.
document.getElementById("embed")?.addEventListener("change", ({ currentTarget }) => {
  currentTarget.requestSubmit();
});

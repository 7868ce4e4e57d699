// Refuses a file that is too large, before it is sent.
const upload = document.querySelector("form[data-most-bytes]");
upload.file.addEventListener("change", ({ target }) => {
  const tooLarge = target.files[0]?.size > Number(upload.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? upload.dataset.tooLarge : "");
  target.reportValidity();
});

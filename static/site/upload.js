// Lets a file be dropped on the upload form, and refuses one that is too large before it is sent.

const form = document.querySelector("[data-upload]");
const zone = form.querySelector(".dropzone");
const input = form.querySelector("input[type=file]");

function complain(problem) {
  input.setCustomValidity(problem);
  if (problem) input.reportValidity();
}

function checkSize() {
  const tooLarge = input.files[0]?.size > Number(form.dataset.maxBytes);
  complain(tooLarge ? `That file is over the limit of ${form.dataset.maxSize}.` : "");
}

input.addEventListener("change", checkSize);

zone.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});

zone.addEventListener("dragleave", () => zone.classList.remove("over"));

zone.addEventListener("drop", (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const { files, items } = event.dataTransfer;
  if (files.length > 1 || items[0]?.webkitGetAsEntry()?.isDirectory) {
    input.value = "";
    complain("Put several files, or a folder, into one zip and drop that.");
  } else if (files.length === 1) {
    input.files = files;
    checkSize();
  }
});

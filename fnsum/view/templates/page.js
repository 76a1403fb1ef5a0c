const source = document.getElementById("source");

function show(number) {
  document.querySelectorAll(".selected").forEach((each) => each.classList.remove("selected"));
  document.querySelectorAll(`[data-passage="${number}"]`).forEach((each) => each.classList.add("selected"));
  const passage = document.querySelector(".passage.selected");
  if (!passage) return;
  const page = passage.dataset.page;
  document.getElementById("where").textContent = page ? `Source text, page ${page}` : "Source text";
  const open = document.getElementById("open");
  if (open) {
    open.hash = `page=${page}`;
    open.hidden = false;
  }
  source.classList.add("open");
  const excerpts = document.getElementById("excerpts");
  excerpts.scrollTop = excerpts.querySelector(".selected").offsetTop - excerpts.clientHeight / 4;
  passage.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-passage]");
  if (target.id === "close") source.classList.remove("open");
  else if (chosen && !target.closest("a")) show(chosen.dataset.passage);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") source?.classList.remove("open");
  else if (key === "Enter" && target.matches(".passage")) show(target.dataset.passage);
});

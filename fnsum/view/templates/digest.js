const groups = [...document.querySelectorAll(".filings")].map((section) => ({
  section,
  rows: [...section.querySelectorAll("li")].map((row) => [row, row.textContent.toLowerCase()]),
}));

document.getElementById("filter").addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const { section, rows } of groups) {
    let shown = 0;
    for (const [row, text] of rows) {
      row.hidden = !words.every((word) => text.includes(word));
      shown += !row.hidden;
    }
    section.hidden = !shown;
    section.querySelector(".count").textContent = shown.toLocaleString("en");
  }
  document.getElementById("none").hidden = groups.some(({ section }) => !section.hidden);
});

// Sorting, narrowing and paging the table of domains come back to the table, not to the top of the page.
htmx.onLoad((root) => {
  for (const link of root.querySelectorAll("#roster :is(thead, .whose, .paging) a")) link.hash = "domains";
});

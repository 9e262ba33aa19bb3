SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#reference",
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  filter: true,
  tagsSorter: "alpha",
  // Otherwise it asks another site for a badge.
  validatorUrl: null,
});

// Swagger UI's own dark colours hang on this class.
const night = matchMedia("(prefers-color-scheme: dark)");
const followTheNight = () => document.documentElement.classList.toggle("dark-mode", night.matches);
night.addEventListener("change", followTheNight);
followTheNight();

// With no validator named, Swagger UI would send the document's address to swagger.io.
SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  validatorUrl: null,
  deepLinking: true,
});

"""The bundled models. `docs/models.md` has their cards."""

"""Characters coming and going. It is loaded when first used, not at the start."""

"""Pictures. Builders describe a scene, `layout` fits it to a camera, and `canvas` or `svg` draws it."""

"""Pictures. Builders describe a scene, `layout` fits it to a camera, and `canvas` or `svg` draws it."""

import os

# pygame's banner would go to standard output, in among the results.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

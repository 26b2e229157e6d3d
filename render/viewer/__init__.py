"""The pygame window: a thin front end over `render.interaction`."""

"""The browser page: a second thin front end over `interaction`, for phones on the same network."""

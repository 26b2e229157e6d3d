"""What a user is doing with a scenario, apart from any window or page. Nothing here imports pygame.

A front end makes one `session.Session` for each user, shows its `view.View` and its scene, and passes it `inputs`.
"""

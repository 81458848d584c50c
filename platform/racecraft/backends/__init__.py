"""Django's and Celery's backends, changed so that a site behaves the same on both sizes."""

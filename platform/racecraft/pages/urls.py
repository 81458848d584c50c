from racecraft.pages.routes import building, entering, people, results, running

urlpatterns = [
    route for area in (building, entering, people, results, running) for route in area.urlpatterns
]

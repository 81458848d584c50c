from racecraft.pages.routes import building, entering, people, results, running, showing

urlpatterns = [
    route
    for area in (building, entering, people, results, running, showing)
    for route in area.urlpatterns
]

from racecraft.pages.routes import building, entering, people, results, running, sharing, showing

urlpatterns = [
    route
    for area in (building, entering, people, results, running, sharing, showing)
    for route in area.urlpatterns
]

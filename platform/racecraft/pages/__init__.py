"""The pages of the site. Views call the services and selectors of `competitions`."""

"""F1TENTH: 1:10 cars that drive by lidar."""

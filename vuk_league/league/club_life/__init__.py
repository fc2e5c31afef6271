"""What happens to a club's pupils and teams after they have been registered."""

"""Sites: lairs, ruins, dungeons, landmarks and settlements."""

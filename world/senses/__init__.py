"""Who can see, hear or otherwise detect what."""

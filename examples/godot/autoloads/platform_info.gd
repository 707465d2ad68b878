extends Node
## Every question that the client has for the operating system.

signal power_profile_changed(profile: PowerProfile)

enum PowerProfile { FULL, BATTERY, POWER_SAVER }

const POLL_SECONDS := 30.0
const POWER_SUPPLIES := "/sys/class/power_supply"

var platform := OS.get_name()
var power_profile := PowerProfile.FULL
## Holds the settings, the server's log and the saves.
var data_folder := option("--data", OS.get_user_data_dir())


func _ready() -> void:
	var timer := Timer.new()
	timer.timeout.connect(_poll_power)
	add_child(timer)
	timer.start(POLL_SECONDS)
	_poll_power()


## What follows a name after -- on the command line.
func option(key: String, otherwise: String = "") -> String:
	var words := OS.get_cmdline_user_args()
	var place := words.find(key)
	return words[place + 1] if 0 <= place and place + 1 < words.size() else otherwise


## Whatever follows --server, which goes to `reachsim serve`.
func server_arguments() -> PackedStringArray:
	var words := OS.get_cmdline_user_args()
	return words.slice(words.find("--server") + 1) if "--server" in words else PackedStringArray()


func password() -> String:
	return OS.get_environment("REACHSIM_PASSWORD")


func free_memory_bytes() -> int:
	return OS.get_memory_info()["available"]


# Godot has no call for it, so only Linux is asked.
func _poll_power() -> void:
	var profile := PowerProfile.FULL
	if DirAccess.dir_exists_absolute(POWER_SUPPLIES):
		for supply: String in DirAccess.get_directories_at(POWER_SUPPLIES):
			var status := FileAccess.open(
				POWER_SUPPLIES.path_join(supply + "/status"), FileAccess.READ
			)
			if status != null and status.get_line() == "Discharging":
				profile = PowerProfile.BATTERY
	if profile != power_profile:
		power_profile = profile
		power_profile_changed.emit(profile)

extends Node
## The interface's words, from data/ui-strings.yaml.

const FILE := "res://data/ui-strings.yaml"

var _strings := parse(FileAccess.get_file_as_string(FILE))


## Nested maps of one-line strings, by keys such as "menu.resume". That is all of YAML that it
## reads.
static func parse(source: String) -> Dictionary:
	var strings := {}
	var parents: Array[Array] = []
	for line: String in source.trim_prefix("\ufeff").split("\n"):
		var content := line.strip_edges()
		if content.begins_with("#") or not ":" in content:
			continue
		var indent := line.length() - line.strip_edges(true, false).length()
		while not parents.is_empty() and parents[-1][0] >= indent:
			parents.pop_back()
		var key: String = (
			("" if parents.is_empty() else parents[-1][1] + ".") + content.get_slice(":", 0)
		)
		var value := content.substr(content.find(":") + 1).strip_edges()
		if value.is_empty() or value.begins_with("#"):
			parents.append([indent, key])
		elif value.begins_with('"'):
			strings[key] = value.substr(1, value.rfind('"') - 1).c_unescape()
		else:
			strings[key] = value.get_slice(" #", 0).strip_edges()
	return strings


func has(key: String) -> bool:
	return _strings.has(key)


## For a key that has no words, such as an item of another pack's, it gives the key's last part.
func text(key: String, args: Dictionary = {}) -> String:
	var words: String = _strings.get(key, key.rsplit(".", true, 1)[-1].replace("_", " "))
	var pieces := words.split("{")  # and not format(), which would fill in braces within a name
	for index: int in range(1, pieces.size()):
		var slot := pieces[index].split("}", true, 1)
		pieces[index] = str(args.get(slot[0], "")) + slot[-1]
	return "".join(pieces)

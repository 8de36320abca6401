# Writes bindings/replay/scene.json as lines of words, since C, Lua and Mono have no JSON of their own.
.crate_velocity as $crate
| (.colliders[] | ["add", .name, .kind, .at[], (.rows | join("/"))]),
  (.feel | to_entries[] | ["feel", .key, .value]),
  (.steps[]
    | (select(.carve) | ["carve", .at[], (.carve | join("/"))]),
      (select(.reload) | ["reload"]),
      ["play", .ticks, .buttons, .lift[], $crate[], .hero[], .checksum])
| map(tostring)
| join(" ")

-- Runs from the repository's root. Its argument is the file that replay.jq makes of bindings/replay.
local pixelstep = require("pixelstep")
local Controller, Shape, Stage, World =
  pixelstep.Controller, pixelstep.Shape, pixelstep.Stage, pixelstep.World

---The error must have these words, and name the line of this file that made the mistake.
local function refused(words, mistake)
  local worked, message = pcall(function()
    local result = mistake()
    return result
  end)
  assert(not worked, "nothing was refused")
  assert(message:find(words, 1, true) and message:find("tests.lua:%d+: pixelstep: "), message)
end

local function readFile(path)
  local file, cause = io.open(path, "rb")
  return file and file:read("*a"), cause
end

local tests = {}

function tests.replay()
  local world, ids, steps = World.new(), {}, 0
  local hero ---@type pixelstep.Controller
  for line in io.lines(arg[1]) do
    local words = {}
    for word in line:gmatch("%S+") do
      words[#words + 1] = #word < 16 and tonumber(word) or word:gsub("/", "\n")
    end
    if words[1] == "add" then
      ids[words[2]] = world:add(words[3], Shape.fromText(words[6]), words[4], words[5])
      hero = ids.hero and Controller.new(ids.hero) or hero
    elseif words[1] == "feel" then
      hero:setFeel(words[2], words[3])
    elseif words[1] == "carve" then
      world:carve(ids.ground, Shape.fromText(words[4]), words[2], words[3])
    elseif words[1] == "reload" then
      world, hero = World.load(world:save(hero))
    else
      for _ = 1, words[2] do
        world:movePlatform(ids.lift, words[4], words[5])
        hero:update(world, words[3])
        world:moveBody(ids.crate, words[6], words[7])
      end
      local x, y = world:getPosition(ids.hero)
      assert(x == words[8] and y == words[9] and world:getChecksum() == words[10], line)
      steps = steps + 1
    end
  end
  assert(steps > 0)
  print(("Lua: the replay's %d checksums match"):format(steps))
end

function tests.anOvalUpsideDownOnAOneWayRampThatIsALift()
  local world = World.new()
  local ramp = world:add("one_way", Shape.polygon({ 0, 64, 64, 0, 64, 64 }):flipY(), 0, 0)
  local coin = world:add("sensor", Shape.fromRgba(1, 1, "\0\0\0\255"), 12.9, 30)
  local body = world:add("body", Shape.ellipse(8, 12):setOrigin(4, 6), 12, 40)
  world:setDown(ramp, "top")
  world:setDown(body, "top")
  world:setRule(body, "stop_at_ledges", true)
  local moved = world:moveBody(body, 0, -40)
  assert(moved.floor == ramp and moved.blockedX == nil and moved.sideX == nil and moved.sideY == "top")
  assert(moved.stuck == false and moved.sensorCount == 1 and world:getSensors()[1] == coin)
  assert(world:movePlatform(ramp, 5, 0).x == 5 and world:getPosition(body) == 17)
  assert(world:getFloorSlope(body).rise == 1 and world:getFloorVelocity(body) == 5)
  assert(world:getRule(body, "stop_at_ledges") == true and world:getRule(body, "style") == "platformer")

  assert(world:castRay(17, 99, 17, -9).id == body and world:castRay(-9, 0, -9, 9) == nil)
  assert(world:castRay(17, 99, 17, -9, { exclude = { coin, body } }).id == ramp)
  assert(#world:overlapsRect(0, 0, 99, 99, { kinds = { "body", "sensor" } }) == 2)
  assert(
    #world:overlapsRect(0, 0, 99, 99, { layers = 0 }) == 0 and #world:castRayAll(17, 99, 17, -9, {}) == 2
  )
  world:setMask(body, bit.bnot(1))
  assert(world:getCollider(body).mask == 2 ^ 32 - 2 and world:getCollider(body).kind == "body")
  assert(#world:getShape(ramp):getSpans() == 64 and world:moveBouncing(body, 0, -4, 1, 0).hit == ramp)
end

function tests.aControllerRollsBack()
  local world = World.new()
  local ground = world:add("solid", Shape.rect(200, 8), 0, 12)
  local hero = Controller.new(world:add("body", Shape.rect(8, 12), 0, 0))
  local saved = world:clone()
  for _ = 1, 20 do
    hero:update(world, { stickX = 0.5, jump = false })
  end
  assert(hero:getState().velocity.x == 0.75 and hero:getState().stance == "grounded")
  assert(hero:getFeel("wall_jump") == true and hero:getFeel("ticks_to_stop") == nil)
  hero:hook(world, ground, 40, 12)
  hero:setCrouch(nil)
  assert(table.concat(hero:getRope(world), ",") == "40,12")

  local many = {}
  for i = 1, 20 do
    many[i] = hero
  end
  assert(select("#", World.load(world:save())) == 1)
  assert(select(21, World.load(world:save(unpack(many)))):getChecksum() == hero:getChecksum())
  world:copyFrom(saved)
  assert(
    world:getChecksum() == saved:getChecksum() and pixelstep.packInput({ right = true, jump = true }) == 18
  )
end

function tests.mistakesChangeNothing()
  ---@type any, any
  local world, shape = World.new(), Shape.rect(4, 4)
  local body, removed = world:add("body", shape, 0, 0), world:add("body", shape, 0, 0)
  local hero = Controller.new(body) --[[@as any]]
  world:remove(removed)
  local before = world:getChecksum()
  -- stylua: ignore
  for words, mistake in pairs({
    [("id %d is stale"):format(removed)] = function() world:moveBody(removed, 1, 0) end,
    ["id must be a whole number"] = function() world:moveBody(nil, 1, 0) end,
    ["velocity is NaN"] = function() world:moveBody(body, 0 / 0, 0) end,
    ['vx must be a number, not "1"'] = function() world:moveBody(body, "1", 0) end,
    ["x must be a number of pixels"] = function() world:teleport(body, 0 / 0, 0) end,
    ["y must be a number of pixels"] = function() world:teleport(body, 0, 2 ^ 32) end,
    ["width must be a whole number"] = function() world:overlapsRect(0, 0, -1, 1) end,
    ['one of "body", "one_way"'] = function() world:add("oneway", shape, 0, 0) end,
    ["shape must be a Shape"] = function() world:add("body", world, 0, 0) end,
    ["with a colon"] = function() world.moveBody(body, 1, 0) end,
    ['not "jmp"'] = function() hero:update(world, { jmp = true }) end,
    ["jump must be a boolean"] = function() hero:update(world, { jump = 0 }) end,
    ["a filter's key"] = function() world:overlaps(body, { kind = "body" }) end,
    ["at most 8"] = function() world:overlaps(body, { exclude = { 1, 2, 3, 4, 5, 6, 7, 8, 9 } }) end,
    ["an x and a y"] = function() Shape.polygon({ 1, 2, 3 }) end,
    ["zero byte"] = function() Shape.fromText("#\0#") end,
    ["not a saved world"] = function() World.load("") end,
    ["no setting `jumpHeight`"] = function() hero:setFeel("jumpHeight", 1) end,
  }) do
    refused(words, mistake)
  end
  shape:free()
  refused("freed", function()
    world:add("body", shape, 0, 0)
  end)
  assert(world:getChecksum() == before)
end

function tests.levels()
  local stage = Stage.read("levels/lifts.tmx", readFile)
  assert(stage:getChecksum() == Stage.open("levels/lifts.tmx"):getChecksum())
  refused("gone.tmx", function()
    Stage.read("gone.tmx", readFile)
  end)
  -- C cannot spell this file's name, which must not be asked for again and again.
  refused("not here", function()
    Stage.read("a.world", function(path)
      return path == "a.world" and '{ "maps": [{ "fileName": "b\\u0000.tmx", "x": 0, "y": 0 }] }' or nil,
        "not here"
    end)
  end)
  local fromWindows = Stage.fromText("\239\187\191@.\r\n##\r\n", "\239\187\191version = 1\r\n")
  assert(fromWindows:getChecksum() == Stage.fromText("@.\n##"):getChecksum())
  local ferry = stage:getObjects(1)[2]
  assert(ferry.name == "Ferry" and ferry.index == 2 and stage:getProperties(1, 2).speed == 0.5)
  assert(stage:getProperty(1, 4, "one_way") == true and next(stage:getProperties(1)) == nil)
  assert(stage:getRooms()[1].tileSize == 16 and stage:roomAt(-500, 0) == nil and stage:getWarnings() == "")

  stage:set("run_speed", 2.5)
  stage:set("wall_jump", false)
  assert(stage:get("run_speed") == 2.5 and stage:getController(1):getFeel("wall_jump") == false)
  assert(stage:addHero(420, 192) == 2 and stage:addLift("solid", Shape.rect(8, 8), { 0, 0, 9, 9 }, 1, false))
  for _ = 1, 30 do
    stage:tick({ right = true, up = true })
  end
  assert(
    stage:tick(nil, { jump = true })[1].hero == 2 and stage:getController(1):getState().stance == "climbing"
  )
  assert(stage:getThing(stage:getHeroSensors(1)[1]).role == "ladder")

  local later = Stage.open("levels/lifts.tmx")
  later:load(stage:save())
  assert(later:getChecksum() == stage:getChecksum() and Stage.levelOfSave(stage:save()):find("lifts"))
end

function tests.theKeepCanBeFinished()
  local stage = Stage.open("levels/keep.tmx")
  local search = pixelstep.Search.onStage(stage, 1)
  search:addExit(32, 155)
  search:setAirControl(false)
  local story = {}
  for _, input in ipairs(search:run():getRoute(1)) do
    for _, event in ipairs(stage:tick(input)) do
      if event.kind == "collected" or event.kind == "finished" then
        story[#story + 1] = stage:getObject(event.room, event.object).className
      end
    end
  end
  assert(table.concat(story, " ") == "red_key blue_key exit")
end

function tests.garbageIsFreedAndAStageOutlastsItsWorld()
  local world = Stage.fromText("@.\n##"):getWorld()
  for _ = 1, 1000 do
    world:clone()
  end
  collectgarbage()
  collectgarbage()
  assert(pixelstep.liveHandles() == 1 and #world:getColliders() > 0)
end

function tests.theFileCanBeLoadedAgain()
  package.loaded.pixelstep = nil
  assert(require("pixelstep").Shape.rect(2, 3):getInfo().pixelCount == 6)
end

local count = 0
for _, test in pairs(tests) do
  test()
  count = count + 1
end
print(("Lua: %d tests passed"):format(count))

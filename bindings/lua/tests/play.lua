-- Stands in for the example's main.lua, which becomes game.lua. It finds a route to the exit, and plays
-- that by the example's own keys, as fast as it can.
local pixelstep = require("pixelstep")
require("game")

local KEYS = { left = 1, right = 2, up = 4, down = 8, space = 16 }
local write = love.graphics.print
local route, tick, shown = {}, 0, ""

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

function love.keyboard.isDown(key)
  return bit.band(route[tick] or 0, KEYS[key] or 0) ~= 0
end

function love.graphics.print(text, ...)
  shown = text
  write(text, ...)
end

do
  local stage = pixelstep.Stage.read("hills.tmx", love.filesystem.read, (love.filesystem.read("game.toml")))
  assert(stage:getWarnings() == "", stage:getWarnings())
  local search = pixelstep.Search.onStage(stage, 1)
  local exit = stage:getWorld():getCollider(stage:withRole("exit")[1]).frame
  search:addExit(exit.x + exit.width / 2, exit.y + exit.height - 4)
  search:setAirControl(false)
  route = search:run():getRoute(1)
end

function love.run()
  love.load()
  while tick < #route + 2 do
    tick = tick + 1
    love.update(1 / 60)
  end
  love.mousepressed(240, 420)
  love.draw()
  assert(shown:find("You made it"), shown)
  print(("LÖVE: reached the exit in %d ticks"):format(#route))
  return function()
    return 0
  end
end

-- Plays a Tiled map. The arrows run and climb, space jumps, a click digs, and R starts again.
local pixelstep = require("pixelstep")

local SCALE, TICK = 3, 1 / 60

-- By a collider's role, or else by its kind.
local COLORS = {
  solid = { 0.35, 0.55, 0.35 },
  one_way = { 0.75, 0.6, 0.4 },
  body = { 1, 1, 1 },
  ladder = { 0.45, 0.35, 0.3 },
  hazard = { 0.9, 0.3, 0.2 },
  pickup = { 1, 0.85, 0.3 },
  checkpoint = { 0.4, 0.8, 0.9 },
  exit = { 0.7, 0.5, 0.9 },
  crate = { 0.8, 0.5, 0.25 },
}

---@type pixelstep.Stage, pixelstep.World
local stage, world
local lag, hasWon = 0, false

function love.load()
  local settings = love.filesystem.read("game.toml")
  stage = pixelstep.Stage.read("hills.tmx", love.filesystem.read, settings)
  world, hasWon = stage:getWorld(), false
  love.graphics.setBackgroundColor(0.11, 0.13, 0.2)
end

---@param seconds number
function love.update(seconds)
  local isDown = love.keyboard.isDown
  -- Ticks are all of one length, whatever the frame rate. After a stall, most are skipped.
  lag = math.min(lag + seconds, 8 * TICK)
  while lag >= TICK do
    lag = lag - TICK
    local events = stage:tick({
      left = isDown("left"),
      right = isDown("right"),
      up = isDown("up"),
      down = isDown("down"),
      jump = isDown("space"),
    })
    for _, event in ipairs(events) do
      hasWon = hasWon or event.kind == "finished"
    end
  end
end

---@param key string
function love.keypressed(key)
  if key == "r" then
    love.load()
  end
end

---@param x number
---@param y number
function love.mousepressed(x, y)
  local hole = pixelstep.Shape.ellipse(20, 20):setOrigin(10, 10)
  for _, id in ipairs(world:overlapsShape(hole, x / SCALE, y / SCALE, { kinds = { "solid" } })) do
    world:carve(id, hole, x / SCALE, y / SCALE)
  end
end

---Draws the very pixels that collide. A real game would draw its art at the same place.
---@param id pixelstep.Id
local function drawCollider(id)
  local collider, shape = world:getCollider(id), world:getShape(id)
  if collider.enabled then
    love.graphics.setColor(COLORS[stage:getThing(id).role] or COLORS[collider.kind] or COLORS.body)
    for _, span in ipairs(shape:getSpans()) do
      love.graphics.rectangle("fill", collider.x + span.x, collider.y + span.y, span.width, 1)
    end
  end
  shape:free()
end

function love.draw()
  love.graphics.push()
  love.graphics.scale(SCALE)
  for _, id in ipairs(world:getColliders()) do
    drawCollider(id)
  end
  love.graphics.pop()

  local hero = stage:getHero(1)
  local advice = hasWon and "You made it! R starts again." or "Arrows, space, and a click to dig."
  love.graphics.setColor(COLORS.body)
  love.graphics.print(
    ("Coins: %d   Deaths: %d   %s"):format(hero.pickups, hero.deaths, advice),
    12,
    12,
    0,
    1.5
  )
end

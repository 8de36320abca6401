-- As moves.rs.
local ffi = require("ffi")
local pixelstep = require("pixelstep")

local BODIES, TICKS, ROUNDS = 100, 300, 40

-- os.clock is too coarse for one tick.
ffi.cdef("int clock_gettime(int clock, long time[2]);")
local time = ffi.new("long[2]")

---@return number nanoseconds
local function now()
  ffi.C.clock_gettime(1, time)
  return tonumber(time[0]) * 1e9 + tonumber(time[1])
end

local start = pixelstep.Stage.open("levels/lifts.tmx", nil, "without_heroes"):getWorld()
local ids, least, checksum = {}, {}, nil
for i = 1, BODIES do
  ids[i] = start:add("body", pixelstep.Shape.rect(8, 12), 15 + 5 * i, 60)
end

for _ = 1, ROUNDS do
  local world, speeds = start:clone(), {}
  for i = 1, BODIES do
    speeds[i] = 1.5
  end
  for tick = 1, TICKS do
    local began = now()
    for i = 1, BODIES do
      local vy = (tick + i - 2) % 30 == 0 and -9 or 2
      if world:moveBody(ids[i], speeds[i], vy).blockedX then
        speeds[i] = -speeds[i]
      end
    end
    least[tick] = math.min(least[tick] or math.huge, now() - began)
  end
  checksum = world:getChecksum()
end

local sum = 0
for tick = 1, TICKS do
  sum = sum + least[tick]
end
print(("%.1f %s"):format(sum / (TICKS * BODIES), checksum))

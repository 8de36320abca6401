function love.conf(config)
  config.window.title = "pixelstep"
  config.window.width, config.window.height = 960, 576
  config.modules.audio, config.modules.sound = false, false
end

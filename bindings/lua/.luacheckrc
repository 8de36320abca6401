std = "luajit"
files["example"].std = "+love"
files["tests/play.lua"].globals = { "love" }

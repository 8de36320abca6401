extends CharacterBody2D
# A CharacterBody2D in a comment stays.

@export var speed := 1

extends CharacterBody2D

@export var hero: CharacterBody2D

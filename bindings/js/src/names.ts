// These cross to Rust as their indices.

export const SIDES = ["left", "right", "top", "bottom"] as const;
export const KINDS = ["solid", "oneWay", "sensor", "body", "solidBody", "pushableBody"] as const;
export const STYLES = ["platformer", "classic", "topDown"] as const;
export const JUMPS = [
  "floor",
  "coyote",
  "climbing",
  "wall",
  "air",
  "forced",
  "stroke",
  "leap",
] as const;
export const STANCES = [
  "airborne",
  "grounded",
  "crouching",
  "wallSliding",
  "climbing",
  "wallClimbing",
  "dashing",
  "hanging",
  "swimming",
  "swinging",
] as const;

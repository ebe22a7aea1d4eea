requirements:
  - id: OPS-1
    text: Passwords must not be more than eight characters long.
  - id: OPS-2
    text: The dock shall release a bike within 500 ms of a valid scan.
  - id: OPS-3
    text: Records of past trips shall be erased automatically after 90 days.
  - id: OPS-4
    text: A service van shall carry at most 1 tonne of bikes.

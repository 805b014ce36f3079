;; A game for version 1 of the interface for WebAssembly, written with no SDK. It must never change, and every later
;; arcade must play it. A adds to the score and rings. It has no save code, so its memory is saved.
(module
  (import "arcade.wasm/1" "fail" (func $fail (param i32 i32)))
  (import "arcade.wasm/1" "try" (func $try (param i32 i32 i32) (result i32)))
  (import "arcade.wasm/1" "throw" (func $throw))
  (import "arcade.wasm/1" "script" (func $script (param i32 i32 i32 i32) (result i32)))
  (import "arcade.wasm/1" "of_a_later_arcade" (func $later (param f64)))
  (memory 1)
  (table 7 funcref)
  (elem (i32.const 1) $info $create $tick $draw $destroy $give_up)
  (type $cue_or_queue (func (param i32 i32)))

  ;; The score is in a global, and the ticks are in the memory, so a state needs both.
  (global $score (mut i64) (i64.const 0))

  ;; GameTable: the magic number, version 1.1 and its size, and then info, create, tick, draw, destroy and extension.
  (data (i32.const 16) "ARCG" "\01\00\01\00" "\24\00\00\00"
    "\01\00\00\00" "\02\00\00\00" "\03\00\00\00" "\04\00\00\00" "\05\00\00\00" "\00\00\00\00")
  ;; GameInfo, which ends after its id.
  (data (i32.const 64) "\10\00\00\00" "\00\00\00\00" "\00\01\00\00" "\06\00\00\00")
  ;; An Array of one Cue, which ends after its name, and that Cue.
  (data (i32.const 96) "\70\00\00\00" "\01\00\00\00" "\14\00\00\00")
  (data (i32.const 124) "\10\01\00\00" "\0b\00\00\00")
  ;; An Array of two Commands, which end after their text. The first is a SPRITE, and the second a TEXT.
  (data (i32.const 144) "\00\02\00\00" "\02\00\00\00" "\38\00\00\00")
  (data (i32.const 512) "\01\00\00\00")
  (data (i32.const 552) "\20\01\00\00" "\04\00\00\00")
  (data (i32.const 568) "\02\00\00\00")
  (data (i32.const 616) "\40\01\00\00" "\05\00\00\00")
  (data (i32.const 256) "frozen")
  (data (i32.const 272) "arcade:coin")
  (data (i32.const 288) "mark")
  (data (i32.const 304) "word")
  (data (i32.const 336) "B ends it")

  (@custom "arcade.files" "\10\00\00\00" "\0e\00\00\00" "sprites/mark.spr" "{\"text\": \"<>\"}")
  (@custom "arcade.scripts" "\04\00\00\00" "\05\00\00\00" "word" "hello")

  (func (export "getGame") (result i32) (i32.const 16))

  (func (export "arcade_allocate") (param $size i32) (result i32)
    (i32.shl (memory.grow (i32.add (i32.shr_u (local.get $size) (i32.const 16)) (i32.const 1))) (i32.const 16)))

  (func $info (result i32) (i32.const 64))

  (func $give_up (param i32 i32) (call $throw) unreachable)

  (func $create (param $status i32) (param $setup i32) (param $host i32) (param $game i32)
    (drop (call $script (i32.const 304) (i32.const 4) (i32.const 320) (i32.const 5)))
    ;; The score starts as the seed, and 1 more for the throw.
    (global.set $score (i64.add (i64.load offset=8 (local.get $setup))
      (i64.extend_i32_u (call $try (i32.const 6) (i32.const 0) (i32.const 0)))))
    (i32.store (local.get $status) (i32.const 0)))

  (func $tick (param $status i32) (param $game i32) (param $input i32) (param $host i32) (param $progress i32)
    (local $pressed i32)
    (local.set $pressed (i32.load16_u offset=18 (local.get $input)))
    (i32.store (i32.const 4096) (i32.add (i32.load (i32.const 4096)) (i32.const 1)))
    (if (i32.and (local.get $pressed) (i32.const 0x10)) (then
      (global.set $score (i64.add (global.get $score) (i64.const 10)))
      (call_indirect (type $cue_or_queue)
        (i32.load offset=4 (local.get $host)) (i32.const 96) (i32.load offset=8 (local.get $host)))))
    (if (i32.and (local.get $pressed) (i32.const 0x20)) (then (call $fail (i32.const 336) (i32.const 9))))
    (if (i32.and (local.get $pressed) (i32.const 0x40)) (then (call $later (f64.const 0))))
    (i64.store offset=8 (local.get $progress) (global.get $score))
    (i32.store (local.get $status) (i32.const 0)))

  (func $draw (param $status i32) (param $game i32) (param $canvas i32)
    (f32.store (i32.const 528) (f32.convert_i32_u (i32.and (i32.load (i32.const 4096)) (i32.const 511))))
    (f32.store (i32.const 532) (f32.const 16))
    (call_indirect (type $cue_or_queue)
      (i32.load offset=16 (local.get $canvas)) (i32.const 144) (i32.load offset=20 (local.get $canvas)))
    (i32.store (local.get $status) (i32.const 0)))

  (func $destroy (param i32)))

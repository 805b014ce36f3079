// The binary layout of the games' interface, under names of our own.
//
// Only the order of the virtual methods and the layout of the types must match a game's. `recognition.rs` has the
// names that a game gives them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#if !defined(__GLIBCXX__) || !_GLIBCXX_USE_CXX11_ABI || defined(_GLIBCXX_DEBUG)
#error "The games pass strings and vectors of libstdc++, in its default ABI."
#endif

namespace epitech {

struct Rgba {
    std::uint8_t red, green, blue, alpha;
};

// A game's colour has a copy constructor of its own, and so is returned in memory and not in a register.
struct Color {
    Color(const Color &other);
    Rgba channels;
};

struct Event {
    std::int32_t device, action, code;
    double relative[2], absolute[2];
};

struct SoundOrder {
    std::uint32_t sound;
    std::int32_t action;
    float volume;
};

enum class SoundKind : std::uint32_t { Music, Effect };

// No packet is ever read or made, so only its size matters.
struct Packet {
    std::uint64_t words[3];
};

struct Sprite {
    virtual ~Sprite() = default;
    virtual std::size_t frameCount() const = 0;
    virtual std::string imagePath(std::size_t frame) const = 0;
    virtual char glyph(std::size_t frame) const = 0;
};

struct Tile {
    virtual ~Tile() = default;
    virtual Color color() const = 0;
    virtual bool hasSprite() const = 0;
    virtual std::size_t sprite() const = 0;
    virtual std::size_t frame() const = 0;
    virtual double shiftX() const = 0;
    virtual double shiftY() const = 0;
};

struct Map {
    virtual ~Map() = default;
    virtual std::size_t layerCount() const = 0;
    virtual std::size_t columnCount() const = 0;
    virtual std::size_t rowCount() const = 0;
    virtual const Tile &tile(std::size_t layer, std::size_t column, std::size_t row) const = 0;
};

struct Component {
    virtual ~Component() = default;
    virtual double left() const = 0;
    virtual double top() const = 0;
    virtual double width() const = 0;
    virtual double height() const = 0;
    virtual bool hasSprite() const = 0;
    virtual std::size_t sprite() const = 0;
    virtual Color background() const = 0;
    virtual Color textColor() const = 0;
    virtual const std::string &text() const = 0;
    virtual void click() = 0;
};

struct Gui {
    virtual ~Gui() = default;
    virtual std::size_t componentCount() const = 0;
    virtual Component &component(std::size_t index) = 0;
};

struct Game {
    virtual ~Game() = default;
    virtual std::int32_t state() const = 0;
    virtual void takeEvents(std::vector<Event> &&events) = 0;
    virtual void takePackets(std::vector<Packet> &&packets) = 0;
    virtual std::vector<Packet> givePackets() = 0;
    virtual bool usesNetwork() const = 0;
    virtual void step() = 0;
    virtual std::vector<std::unique_ptr<Sprite>> sprites() const = 0;
    virtual std::vector<std::pair<std::string, SoundKind>> sounds() const = 0;
    virtual std::vector<SoundOrder> soundOrders() = 0;
    virtual const Map &map() const = 0;
    virtual Gui &gui() = 0;
};

} // namespace epitech

// The calls that a solution's subscripts are wrapped in. docs/check.md has the form of the notes.
// Each gives back its last argument, and a reference stays a reference.

#include <cctype>
#include <cstdio>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace dungeon_trace {

constexpr int MOST_EVENTS = 200000;

struct Subscript {
    std::string site, keys;
};

// The subscripts that are still being worked out, innermost last.
inline std::vector<Subscript> pending;

template <class Key>
std::string indices(const Key& key) {
    if constexpr (std::is_integral_v<Key>) return " " + std::to_string(key);
    return "";
}

template <class Row, class Col>
std::string indices(const std::pair<Row, Col>& key) {
    return indices(key.first) + indices(key.second);
}

inline std::string indices(std::string key) {
    for (char& letter : key)
        if (!std::isdigit(static_cast<unsigned char>(letter))) letter = ' ';
    return " " + key;
}

template <class Value>
void note(char kind, const Value& value) {
    static std::FILE* const file = std::fopen("trace.txt", "w");
    static int events = 0;
    const Subscript subscript = pending.back();
    pending.pop_back();
    if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
        if (!file || events > MOST_EVENTS) return;
        events++;
        const std::string line = subscript.site + " " + std::to_string(value) + subscript.keys;
        std::fprintf(file, "%c %s\n", kind, line.c_str());
        std::fflush(file);
    }
}

}  // namespace dungeon_trace

template <class Key>
Key dungeon_first(int site, int line, const char* name, Key key) {
    const std::string place = std::to_string(site) + " " + std::to_string(line) + " " + name;
    dungeon_trace::pending.push_back({place, dungeon_trace::indices(key)});
    return key;
}

template <class Key>
Key dungeon_second(Key key) {
    dungeon_trace::pending.back().keys += dungeon_trace::indices(key);
    return key;
}

template <class Value>
Value dungeon_wrote(Value&& value) {
    dungeon_trace::note('w', value);
    return std::forward<Value>(value);
}

template <class Value>
Value dungeon_read(Value&& value) {
    dungeon_trace::note('r', value);
    return std::forward<Value>(value);
}

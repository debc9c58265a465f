// The schema of water cases.

#include <limits>

#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/picture_options.hpp"
#include "wakeline/water/case/water_case.hpp"
#include "wakeline/water/limits.hpp"
#include "wakeline/water/model.hpp"

namespace wakeline::cases {
namespace {

constexpr Range rates{0, 1000};

Words palette_names() {
  Words names;
  std::ranges::transform(water::palettes, std::back_inserter(names), &water::Palette::name);
  return names;
}

// clang-format off
std::vector<Key> behaviour_keys() {
  return {
      {.pattern = "water", .fallback = "{}",
       .description = "How the water behaves. These are set by eye; 0 switches an effect off."},
      {.pattern = "water.carrier", .type = Type::vector, .unit = "m/s", .fallback = "[-1.2, 0]",
       .range = {-water::Model::top_speed, water::Model::top_speed},
       .description = "The steady stream that carries everything."},
      {.pattern = "water.pressure", .type = Type::choice, .fallback = R"("multigrid")",
       .choices = {"multigrid", "red-black", "jacobi"},
       .description = "Multigrid cuts the divergence a hundredfold. The others take 16 pairs of "
                      "half sweeps or 20 sweeps, and leave most of it."},
      {.pattern = "water.center_dissipation", .type = Type::number, .unit = "1/s",
       .fallback = "0.3", .range = rates,
       .description = "Calms the water, as the square of the distance from the centre. This is the "
                      "rate in the corners."},
      {.pattern = "water.edge_bleed", .type = Type::number, .unit = "1/s", .fallback = "6",
       .range = rates, .description = "Calms the outer 0.3 m, if the carrier is under 0.06 m/s."},
      {.pattern = "water.noise", .type = Type::number, .unit = "1/s", .fallback = "0.12",
       .range = rates, .description = "Adds faint streaks of dye along the carrier."},
      {.pattern = "water.dye_fade", .type = Type::number, .unit = "1/s", .fallback = "0.35",
       .range = rates, .description = "How soon stirred water clears."},
      {.pattern = "water.bloom_fade", .type = Type::number, .unit = "1/s", .fallback = "1.519",
       .range = rates, .description = "How soon its glow goes; the default leaves 0.975 in 1/60 s."},
      {.pattern = "water.confinement", .type = Type::number, .unit = "1/s", .fallback = "8",
       .range = {0, 100}, .description = "Gives eddies back the spin that advection smears."},
      {.pattern = "water.shedding", .type = Type::number, .fallback = "1", .range = {0, 10},
       .description = "The share of the slip along a solid that confinement turns into eddies."},
      {.pattern = "water.hull_slip", .type = Type::number, .fallback = "0.62", .range = {0, 1},
       .description = "The share of the carrier that water takes from a hull's side."},
      {.pattern = "water.wash", .type = Type::number, .fallback = "1", .range = {0, 10},
       .description = "The strength of the waves and froth that the carrier makes at a hull."},
      {.pattern = "water.ripple_speed", .type = Type::number, .unit = "m/s", .fallback = "0.24",
       .range = not_negative, .description = "The speed of ripples through the water."},
      {.pattern = "water.ripple_damping", .type = Type::number, .unit = "1/s", .fallback = "1.2",
       .range = rates, .description = "Their height decays at half this rate."},
      {.pattern = "water.ripple_coupling", .type = Type::number, .unit = "m/s²", .fallback = "1.8",
       .range = rates, .description = "The push of a ripple whose slope is 1."},
      {.pattern = "water.foam", .type = Type::boolean, .fallback = "false",
       .description = "Whether dots of foam come in with the carrier."},

      {.pattern = "initial", .fallback = "{}", .description = "The water at t = 0."},
      {.pattern = "initial.velocity", .type = Type::vector_formula, .unit = "m/s",
       .absent = "the carrier", .description = "It is kept within 9 m/s of the carrier."},
      {.pattern = "initial.dye", .type = Type::formula, .fallback = "0",
       .description = "It is kept from 0 to 1."},
      {.pattern = "initial.height", .type = Type::formula, .unit = "m", .fallback = "0",
       .description = "Of the surface, at rest. It is kept within ±1 m."},
  };
}

std::vector<Key> step_and_hull_keys() {
  return {
      {.pattern = "time.step", .type = Type::number, .unit = "s", .fallback = "0.016666666667",
       .range = {1e-5, 1}, .description = "It is fixed, whatever the display does."},

      {.pattern = "body", .fallback = "{}"},
      {.pattern = "body.*", .range = {0, max_bodies},
       .description = "A hull, which stands still in the carrier. It has no loads."},
  };
}

std::vector<Key> stirring_keys() {
  return {
      {.pattern = "body.*.hollow", .type = Type::boolean, .fallback = "false",
       .description = "Whether the water is inside the outline, as in a pool."},
      {.pattern = "body.*.boat", .type = Type::boolean,
       .absent = "true for a long ellipse, and under a rower",
       .description = "Whether it is drawn as a wooden boat, or else as stone.",
       .resume = Resume::may_change},
      {.pattern = "body.*.image", .type = Type::text, .absent = "none",
       .description = "A PNG or JPEG file. It is stretched over the shape, turned with it and cut to "
                      "its outline.",
       .resume = Resume::may_change},

      {.pattern = "rower", .fallback = "{}"},
      {.pattern = "rower.*", .range = {0, water::limits::max_rowers},
       .description = "A pair of oars that rows by itself."},
      {.pattern = "rower.*.center", .type = Type::vector, .unit = "m", .required = true,
       .description = "The point between the oarlocks."},
      {.pattern = "rower.*.heading", .type = Type::number, .unit = "degrees", .fallback = "0",
       .description = "The direction of the bow, from +x."},
      {.pattern = "rower.*.reach", .type = Type::number, .unit = "m", .fallback = "1.5",
       .range = {0.01, 100}, .description = "From `center` to a blade, with the oar square."},
      {.pattern = "rower.*.period", .type = Type::number, .unit = "s", .fallback = "2.4",
       .range = {0.1, 1000}, .description = "The time of one stroke."},
      {.pattern = "rower.*.delay", .type = Type::number, .unit = "s", .fallback = "0",
       .range = {-1000, 1000}, .description = "How far it is behind a rower with no delay."},
      {.pattern = "rower.*.power", .type = Type::number, .fallback = "1",
       .range = {0, water::limits::max_power}, .description = "At the middle of the drive."},

      {.pattern = "input", .fallback = "{}",
       .description = "Where [events](water.md#events) come from, and what they touch."},
      {.pattern = "input.path", .type = Type::text, .absent = "none",
       .description = "A [recording](water.md#recordings) to play."},
      {.pattern = "input.osc_port", .type = Type::integer, .absent = "none",
       .range = {1, 65535},
       .description = "The UDP port to listen on. The run then keeps to the clock.",
       .resume = Resume::may_change},
      {.pattern = "input.tuio_port", .type = Type::integer, .absent = "none", .range = {1, 65535},
       .description = "The same for [TUIO](water.md#tuio), whose usual port is 3333.",
       .resume = Resume::may_change},
      {.pattern = "input.tuio_timeout", .type = Type::number, .unit = "s", .fallback = "2.5",
       .range = positive,
       .description = "What a TUIO tracker saw is lifted when it has been silent for longer.",
       .resume = Resume::may_change},
      {.pattern = "input.osc_address", .type = Type::text, .fallback = R"("127.0.0.1")",
       .description = R"(This machine's address for both ports. With "0.0.0.0", anyone on its )"
                      "networks can stir the water.",
       .resume = Resume::may_change},
      {.pattern = "input.expiry", .type = Type::number, .unit = "s", .fallback = "0.5",
       .range = positive, .description = "An id or a mask that is silent for longer is lifted."},
      {.pattern = "input.radius", .type = Type::number, .unit = "m", .fallback = "0.08",
       .range = {1e-4, 100}, .description = "The size of a pointer or a blade; at least 1.5 cells."},
      {.pattern = "input.brush", .type = Type::number, .unit = "m", .fallback = "0.06",
       .range = {1e-4, 100},
       .description = "The width of a drawn wall; at least a cell. The eraser is four times that."},

      {.pattern = "probe", .fallback = "{}"},
      {.pattern = "probe.*", .range = {0, max_probes},
       .description = "A point at which velocity, pressure, height and dye are recorded."},
      {.pattern = "probe.*.at", .type = Type::vector, .unit = "m", .required = true,
       .description = "The point."},
  };
}

std::vector<Key> display_keys() {
  return {
      picture_size_key("1920 long, but from 1 to 4 for each cell"),
      {.pattern = "output.palette", .type = Type::choice, .fallback = R"("ocean")",
       .choices = palette_names(), .description = R"(The colours of the picture. With "off" the water is clear.)"},
      {.pattern = "output.swell", .type = Type::number, .fallback = "1", .range = {0, 10},
       .description = "The steepness of the small waves that are drawn on calm water."},
      {.pattern = "output.video", .type = Type::boolean, .fallback = "false",
       .description = "Whether to write `video.mp4`, which needs ffmpeg on the path."},
      {.pattern = "output.events", .type = Type::boolean, .fallback = "false",
       .description = "Whether to record the events in `events.csv`."},
  };
}

std::vector<Key> look_keys() {
  const auto color = [](std::string_view pattern, std::string_view description) {
    return Key{.pattern = pattern, .type = Type::text, .absent = "the palette's",
               .description = description};
  };
  return {
      {.pattern = "output.colors",
       .description = R"(Your own colours, each such as `"#1f6f8a"`, in place of the palette's.)"},
      color("output.colors.deep", "Of the water over a black bed."),
      color("output.colors.tint", "What the water leaves of a white bed."),
      color("output.colors.sky", "As the surface mirrors it."),
      color("output.colors.stirred", "Of water that is full of bubbles."),
      color("output.colors.foam", "Of froth."),
      color("output.colors.glow", "Round water that has just been stirred. Black gives none."),
      color("output.colors.solid", "Of walls and stones."),

      {.pattern = "bed", .fallback = "{}", .description = "What is seen through the water.",
       .resume = Resume::may_change},
      {.pattern = "bed.color", .type = Type::text, .absent = "sand and pebbles",
       .description = R"(A plain colour, such as `"#d8d0c0"`.)"},
      {.pattern = "bed.image", .type = Type::text, .absent = "none",
       .description = "A PNG or JPEG file. It covers the floor, and is cropped to keep its shape."},
      {.pattern = "bed.drifts", .type = Type::boolean, .absent = "true if there is a rower and no image",
       .description = "Whether it moves with the carrier, as when a camera follows a boat."},
  };
}
// clang-format on

}  // namespace

KeyGroups water_keys() {
  return {
      rectangle_keys(),     behaviour_keys(), time_keys(std::numeric_limits<double>::infinity()),
      step_and_hull_keys(), shape_keys(),     stirring_keys(),
      schedule_keys(),      display_keys(),   look_keys()};
}

}  // namespace wakeline::cases

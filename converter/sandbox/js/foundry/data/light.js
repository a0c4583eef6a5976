import { mapValues } from "../../map-values.js";
import { SchemaField } from "./object-fields.js";
import { DataModel } from "./model.js";
import { BooleanField, ColorField, NumberField, StringField } from "./value-fields.js";

/** The light that something gives. Systems embed this model in their torches and lamps. */
export class LightData extends DataModel {
  static defineSchema() {
    return {
      ...numbers({ alpha: 0.5, angle: 360, attenuation: 0.5, bright: 0, coloration: 1, contrast: 0, dim: 0 }),
      ...numbers({ luminosity: 0.5, priority: 0, saturation: 0, shadows: 0 }),
      color: new ColorField(),
      negative: new BooleanField(),
      darkness: new SchemaField(numbers({ min: 0, max: 1 })),
      animation: new SchemaField({
        ...numbers({ intensity: 5, speed: 5 }),
        reverse: new BooleanField(),
        type: new StringField({ nullable: true, blank: false, initial: null }),
      }),
    };
  }
}

/** @param {Record<string, number>} initials */
function numbers(initials) {
  return mapValues(initials, (initial) => new NumberField({ required: true, initial }));
}

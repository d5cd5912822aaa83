import { PIPELINE, ROLE_CONTRACTS } from '../model/roles';
import { GATES } from '../workflows/stages';
import { ROLES } from '../workflows/names';

/** What may be typed at one place in some YAML: as much of JSON Schema as completion needs. */
export interface Shape {
  description?: string;
  type?: string | string[];
  properties?: Record<string, Shape>;
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
  enum?: readonly (string | number | boolean)[];
  const?: string | number | boolean;
}

const contracts = Object.values(ROLE_CONTRACTS);

export const SPEC_SHAPE: Shape = {
  properties: {
    request: { description: "The request's id." },
    base: { description: 'The commit that the claims are about. Without it, the working tree.' },
    blast_radius: { description: 'Only `additive` work may go on without a person.', enum: ['additive', 'edit'] },
    files: {
      description: 'Every file that the change touches.',
      properties: {
        new: { description: 'Files that the change adds.' },
        register: { description: 'Files that gain one registration.' },
        edit: { description: 'Files that the config lets change freely, or that an edit asks for.' },
      },
    },
  },
};

export const AGENT_SHAPE: Shape = {
  properties: {
    name: { description: "The agent's name." },
    description: { description: 'What the agent is for.' },
    model: { description: 'The model, for Claude Code only.', enum: ['opus', 'sonnet', 'haiku', 'inherit'] },
    tools: { description: 'The tools that it may use.' },
    metadata: {
      description: 'Its place in a pipeline.',
      properties: {
        pipeline: { description: 'The pipeline that it belongs to.', enum: [PIPELINE] },
        stage: {
          description: 'A number, which only orders, then the role.',
          enum: ROLES.map((role, index) => `${index}-${role}`),
        },
        human_gate: {
          description: 'What a person decides at this stage, or `none`.',
          enum: [...contracts.flatMap(({ humanGate }) => humanGate ?? []), 'none'],
        },
        gates: {
          description: 'The gates that its work must clear.',
          items: { enum: GATES.filter((gate) => contracts.some(({ gates }) => gates.includes(gate))) },
        },
      },
    },
  },
};

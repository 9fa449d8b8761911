import { ToolError } from '../tool.ts';
import { REDACTED } from './redactor.ts';

const markersIn = (text: string): number => text.split(REDACTED).length;

/** A model that writes back what it read would replace a real key with the marker. */
export function refuseNewMarker(text: string, before: () => string = () => ''): void {
  if (text.includes(REDACTED) && markersIn(text) > markersIn(before())) {
    throw new ToolError(
      `Refused: ${REDACTED} stands for a secret that you can't see, and would replace it. Use edit on the text around it.`,
    );
  }
}

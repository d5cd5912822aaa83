import { lintAnswer } from './lint-answer';

export default lintAnswer('citations');

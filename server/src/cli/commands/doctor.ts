import { diagnose } from '../../app/doctor';
import { resultLine, writeReport } from '../../app/doctor/report';
import { commandName } from '../../system/command-names';
import { withoutControlCodes } from '../run/terminal';

export interface DoctorOptions {
  /** A file's name, or true for the default one. */
  report?: string | true;
}

export async function doctor({ report }: DoctorOptions = {}): Promise<void> {
  const diagnosis = await diagnose(process.cwd(), (result) => console.log(withoutControlCodes(resultLine(result))));
  const problems = diagnosis.results.filter(({ ok }) => !ok).length;
  console.log(
    problems === 0
      ? `\nAll is in place. ${commandName('drill')} tries the gates on your own tests.\n${commandName('smoke')} tries your agents on a sample, and spends tokens.`
      : `\n${problems === 1 ? 'One thing needs' : `${problems} things need`} putting right. Then run ${commandName('doctor')} again.`,
  );
  process.exitCode = problems === 0 ? 0 : 2;
  if (!report) return;
  const path = await writeReport(diagnosis, report === true ? undefined : report);
  console.log(`\nRead this report, then attach it to your bug report. Known secrets are masked in it:\n${path}`);
}
